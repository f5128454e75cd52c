import '../contract/styles/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/indicators.css';
import './ui/blocks.css';
import './ui/overlays.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { listenForCommands } from './app/keys.ts';

listenForCommands();
const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
