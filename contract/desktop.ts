import type { CommandId } from './commands.ts';

/** What the engine asks of Electron's main process. A chosen path goes straight to the engine, never through the page. */
export interface DesktopEnd {
  copyText(text: string): Promise<void>;
  chooseFolder(title: string): Promise<string | null>;
  chooseFile(title: string): Promise<string | null>;
  /** The system's dialog asks before naming a file that exists. */
  chooseSavePath(suggestedName: string): Promise<string | null>;
  /** Prints an HTML file, with scripts and the network off. */
  printPdf(htmlPath: string): Promise<Uint8Array>;
  /** Shown only while the window is in the background. A click opens the session. */
  notify(session: number, title: string, body: string): Promise<void>;
  /** While any turn is under way, quitting asks first. */
  setActiveTurns(count: number): Promise<void>;
  /** A CLI process that must not outlive the engine, even if the engine is killed. */
  trackChild(pid: number, isAlive: boolean): Promise<void>;
  /** Whether Reprise starts at login and goes on importing with its window closed. Given a value, sets it first. */
  startsAtLogin(on?: boolean): Promise<boolean>;
  /** Restarts the engine on the sample library, or back on the real one. */
  showSample(on: boolean): Promise<void>;
}

/** What the main process tells the engine. */
export interface EngineControl {
  runCommand(command: CommandId): void;
  openSession(session: number): void;
  importDropped(path: string): void;
  shutDown(): void;
}
