import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface DisclosureProps {
  summary: ReactNode;
  children: ReactNode;
  /** Given together, by an owner that outlives it. */
  open?: boolean;
  onToggle?: (open: boolean) => void;
  startsOpen?: boolean;
}

/** Its content is not rendered, and so asks for nothing, until it is opened. */
export function Disclosure({ summary, children, open, onToggle, startsOpen = false }: DisclosureProps) {
  const [ownOpen, setOwnOpen] = useState(startsOpen);
  const isOpen = open ?? ownOpen;
  return (
    <div>
      <button
        type="button"
        className="disclosure"
        aria-expanded={isOpen}
        onClick={() => (onToggle ?? setOwnOpen)(!isOpen)}
      >
        <ChevronRight />
        {summary}
      </button>
      {isOpen && <div className="disclosed">{children}</div>}
    </div>
  );
}
