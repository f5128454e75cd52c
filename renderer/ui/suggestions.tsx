import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { keepInView } from './keep-in-view.ts';
import { Path } from './path.tsx';

export interface Suggestion {
  text: string;
  hint?: ReactNode;
  isPath?: boolean;
  choose: () => void;
}

/** A list of choices under a text box that keeps the focus. `subject` is what they are for; Esc hides them until it changes. */
export function useSuggestions(offered: Suggestion[], subject: string, className = 'menu suggestions') {
  const id = useId();
  const [state, setState] = useState({ subject, active: 0, dismissed: false });
  const { active: wanted, dismissed } = state.subject === subject ? state : { active: 0, dismissed: false };
  const suggestions = dismissed ? [] : offered;
  // A late answer can shorten the list under the active one.
  const active = Math.min(wanted, suggestions.length - 1);
  const isOpen = suggestions.length > 0;
  return {
    isOpen,
    inputProps: isOpen ? { 'aria-controls': id, 'aria-activedescendant': `${id}-${active}` } : {},
    /** Returns whether it took the key. */
    handleKey(event: KeyboardEvent): boolean {
      if (!isOpen || event.nativeEvent.isComposing) return false;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) setState({ subject, dismissed, active: (active + step + suggestions.length) % suggestions.length });
      else if (event.key === 'Enter' || (event.key === 'Tab' && !event.shiftKey)) suggestions[active]?.choose();
      else if (event.key === 'Escape') setState({ subject, active, dismissed: true });
      else return false;
      event.preventDefault();
      event.stopPropagation();
      return true;
    },
    list: isOpen && (
      <div id={id} className={className} role="listbox" aria-label="Suggestions" tabIndex={0}>
        {suggestions.map(({ text, hint, isPath, choose }, index) => (
          <div
            // Two suggestions can read the same.
            key={index}
            id={`${id}-${index}`}
            ref={index === active ? keepInView : undefined}
            className="menu-item"
            role="option"
            aria-selected={index === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={choose}
          >
            {isPath ? <Path>{text}</Path> : <span className="grow clip">{text}</span>}
            {typeof hint === 'string' ? <span className="muted small clip hint">{hint}</span> : hint}
          </div>
        ))}
      </div>
    ),
  };
}
