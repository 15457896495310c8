import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { compression } from 'vite-plugin-compression2';
import { apiOutline } from './api-outline';

// The Host header is left alone: the server compares it with Origin.
const target = process.env['PARAPET_SERVER'] ?? 'http://127.0.0.1:7420';

/** In development, what the server does for /status/NAME. */
const statusPage: Plugin = {
  name: 'status-page',
  configureServer({ middlewares }) {
    middlewares.use((request, _response, next) => {
      if (request.url?.startsWith('/status/')) request.url = '/status.html';
      next();
    });
  },
};

export default defineConfig({
  plugins: [
    apiOutline(),
    react(),
    statusPage,
    compression({ include: /\.(js|css)$/, threshold: 1024 }),
  ],
  build: {
    rollupOptions: { input: ['index.html', 'status.html'] },
    // The content security policy refuses fonts in data: URLs, so small ones stay files.
    assetsInlineLimit: 0,
    // The limit that matters is on the gzipped whole, and a browser test holds it.
    chunkSizeWarningLimit: 700,
  },
  server: {
    proxy: { '/api': { target }, '/healthz': { target }, '/ws': { target, ws: true } },
  },
});
