import { createBirpc } from 'birpc';
import { highlight } from '../../contract/highlight.ts';

createBirpc(
  { highlight },
  {
    post: (message) => self.postMessage(message),
    on: (receive) => self.addEventListener('message', ({ data }) => receive(data)),
  },
);
