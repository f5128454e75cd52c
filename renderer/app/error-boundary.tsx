import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../contract/errors.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/states.tsx';

/** A transcript that cannot be drawn must not take the rest of the window with it. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error: string | null }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown) {
    return { error: messageOf(error) };
  }

  override render() {
    if (this.state.error === null) return this.props.children;
    return (
      <Empty icon={CircleAlert} title="This could not be shown">
        <p role="alert">{this.state.error}</p>
        <Button onClick={() => this.setState({ error: null })}>Try again</Button>
      </Empty>
    );
  }
}
