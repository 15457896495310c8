import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// The Host header is left alone: the server compares it with Origin.
const target = process.env['PARAPET_SERVER'] ?? 'http://127.0.0.1:7420';

export default defineConfig({
  plugins: [react()],
  // The content security policy refuses data: URLs, so small fonts stay files.
  build: { assetsInlineLimit: 0 },
  server: {
    proxy: { '/api': { target }, '/healthz': { target }, '/ws': { target, ws: true } },
  },
});
