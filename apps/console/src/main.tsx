import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { restoreTheme } from './shell/theme.ts';
import './styles/index.css';

restoreTheme();
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
