import { StrictMode, type ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import './styles/base.css';

export function mount(program: ReactElement): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root');
  createRoot(root).render(<StrictMode>{program}</StrictMode>);
}
