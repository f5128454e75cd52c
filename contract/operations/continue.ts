import { z } from 'zod';
import { returning } from '../operation.ts';
import {
  type Choice,
  type ContextReport,
  type Draft,
  draft,
  launchPathKind,
  type LiveState,
  noticeChoice,
  permissionMode,
  type Readiness,
} from '../views/continue.ts';
import type { Session } from '../views/session.ts';
import { ofSession, sessionName } from './sessions.ts';

const modelName = z.string().regex(/^\w[\w.:/@[\]-]*$/, 'That is not a model name.');

export const continueOperations = {
  'continue.check': returning<Readiness>().takes(ofSession),
  /** The user's yes to running Claude Code, and so the project's hooks, in the session's directory. */
  'continue.trust': returning<void>().takes(ofSession),
  /** Starts a turn, or queues the prompt. */
  'continue.send': returning<void>().takes(
    ofSession.extend({
      prompt: draft,
      mode: permissionMode,
      model: modelName.optional(),
      notice: noticeChoice.optional(),
    }),
  ),
  'continue.interrupt': returning<void>().takes(ofSession),
  'continue.unqueue': returning<void>().takes(ofSession.extend({ id: z.string() })),
  'continue.setMode': returning<void>().takes(ofSession.extend({ mode: permissionMode })),
  'continue.answer': returning<void>().takes(
    ofSession.extend({
      request: z.string(),
      decision: z.enum(['allow', 'allow-as-suggested', 'deny']),
      reason: z.string().optional(),
      answers: z.record(z.string(), z.string()).optional(),
      /** The mode to go on in, when a plan is approved. */
      mode: permissionMode.optional(),
    }),
  ),
  'continue.states': returning<LiveState[]>().takes(z.object({})),
  /** Puts what an earlier engine left unanswered back in the drafts. */
  'continue.recoverPrompts': returning<void>().takes(z.object({})),
  'continue.draft': returning<Draft>().takes(ofSession),
  'continue.saveDraft': returning<void>().takes(ofSession.extend({ draft })),
  'continue.complete': returning<Choice[]>().takes(
    ofSession.extend({ kind: z.enum(['file', 'command', 'model']), text: z.string() }),
  ),
  /** An empty session in the directory and store of `beside`, or in a folder that the user picks. */
  'continue.start': returning<Session | null>().takes(z.object({ beside: ofSession.shape.session.optional() })),
  /** `name` goes to the session being left. */
  'continue.clear': returning<Session>().takes(ofSession.extend({ name: sessionName.optional() })),
  'continue.setLimits': returning<void>().takes(
    ofSession.extend({
      fallbackModel: modelName.optional(),
      maxTurns: z.int().positive().optional(),
      maxBudgetUsd: z.number().positive().optional(),
    }),
  ),
  'continue.addLaunchPath': returning<void>().takes(ofSession.extend({ kind: launchPathKind })),
  'continue.removeLaunchPath': returning<void>().takes(ofSession.extend({ kind: launchPathKind, index: z.int() })),
  'continue.openTerminal': returning<void>().takes(ofSession),
  /** Copies the command that resumes the session, and returns it. */
  'continue.copyCommand': returning<string>().takes(ofSession),
  'continue.context': returning<ContextReport>().takes(ofSession),
};
