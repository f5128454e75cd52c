import type { Input } from '../../../contract/operations.ts';
import { listOf, textOf } from '../../../contract/tool-input.ts';
import { Button } from '../../ui/button.tsx';

export type Answer = Omit<Input<'continue.answer'>, 'session' | 'request'>;

export function QuestionsForm({
  questions,
  onAnswer,
}: {
  questions: Record<string, unknown>[];
  onAnswer: (answer: Answer) => void;
}) {
  function submit(form: FormData): void {
    const answers = questions.map(({ question, multiSelect }, index) => {
      const given = form.getAll(`${index}`).map(textOf).filter(Boolean);
      // Typed words come last, and stand in for a single choice.
      return [textOf(question), (multiSelect ? given : given.slice(-1)).join(', ')];
    });
    onAnswer({ decision: 'allow', answers: Object.fromEntries(answers) });
  }

  return (
    <form className="strip asking stack" aria-label="Questions" action={submit}>
      <div className="asking-body stack">
        {questions.map(({ question, options, multiSelect }, index) => (
          <fieldset key={index} className="stack tight">
            <legend>
              <strong>{textOf(question)}</strong>
            </legend>
            {listOf(options).map(({ label, description }, position) => (
              <label key={position} className="check">
                <input type={multiSelect ? 'checkbox' : 'radio'} name={`${index}`} value={textOf(label)} />
                <span>
                  {textOf(label)} <span className="muted">{textOf(description)}</span>
                </span>
              </label>
            ))}
            <input className="input" name={`${index}`} aria-label="Another answer" placeholder="Another answer" />
          </fieldset>
        ))}
      </div>
      <div className="line">
        <Button tone="primary" type="submit">
          Answer
        </Button>
        <Button onClick={() => onAnswer({ decision: 'deny' })}>Skip</Button>
      </div>
    </form>
  );
}
