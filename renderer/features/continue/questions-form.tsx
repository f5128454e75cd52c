import type { Input } from '../../../contract/operations.ts';
import { listOf, textOf } from '../../../contract/tool-input.ts';
import { Button } from '../../ui/button.tsx';
import { createKeptState } from '../../ui/kept-state.ts';

export type Answer = Omit<Input<'continue.answer'>, 'session' | 'request'>;

/** For each question, the options chosen and then the words typed. */
const useEntered = createKeptState<string[][]>([]);

export function QuestionsForm({
  request,
  questions,
  onAnswer,
}: {
  request: string;
  questions: Record<string, unknown>[];
  onAnswer: (answer: Answer) => void;
}) {
  const [entered, setEntered] = useEntered(request);

  function remember(form: FormData): void {
    setEntered(questions.map((_, index) => form.getAll(`${index}`).map(textOf)));
  }

  function submit(): void {
    const answers = questions.map(({ question, multiSelect }, index) => {
      const given = entered[index]?.filter(Boolean) ?? [];
      // Typed words come last, and stand in for a single choice.
      return [textOf(question), (multiSelect ? given : given.slice(-1)).join(', ')];
    });
    onAnswer({ decision: 'allow', answers: Object.fromEntries(answers) });
  }

  return (
    <form
      className="strip asking stack"
      aria-label="Questions"
      action={submit}
      onChange={(event) => remember(new FormData(event.currentTarget))}
    >
      <div className="asking-body stack">
        {questions.map(({ question, options, multiSelect }, index) => (
          <fieldset key={index} className="stack tight">
            <legend>
              <strong>{textOf(question)}</strong>
            </legend>
            {listOf(options).map(({ label, description }, position) => (
              <label key={position} className="check">
                <input
                  type={multiSelect ? 'checkbox' : 'radio'}
                  name={`${index}`}
                  value={textOf(label)}
                  defaultChecked={entered[index]?.slice(0, -1).includes(textOf(label))}
                />
                <span>
                  {textOf(label)} <span className="muted">{textOf(description)}</span>
                </span>
              </label>
            ))}
            <input
              className="input"
              name={`${index}`}
              aria-label="Another answer"
              placeholder="Another answer"
              defaultValue={entered[index]?.at(-1)}
            />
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
