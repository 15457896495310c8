import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';

// The Host header is left alone: the server compares it with Origin.
const target = process.env['PARAPET_SERVER'] ?? 'http://127.0.0.1:7420';

export default defineConfig({
  plugins: [react(), compression({ include: /\.(js|css)$/, threshold: 1024 })],
  build: {
    // The content security policy refuses fonts in data: URLs, so small ones stay files.
    assetsInlineLimit: 0,
    // The limit that matters is on the gzipped whole, and a browser test holds it.
    chunkSizeWarningLimit: 700,
  },
  server: {
    proxy: { '/api': { target }, '/healthz': { target }, '/ws': { target, ws: true } },
  },
});
