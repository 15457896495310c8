import { ApiClient, type ClientOptions } from './client';
import type { HttpReply, HttpRequest, Transport } from './transport';

// Only XMLHttpRequest reports the progress of an upload.
function upload(request: HttpRequest, file: Blob): Promise<HttpReply> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(request.method, request.url);
    for (const [name, value] of Object.entries(request.headers)) xhr.setRequestHeader(name, value);
    xhr.upload.addEventListener('progress', (event) => request.onSent?.(event.loaded));
    xhr.addEventListener('load', () =>
      resolve({
        status: xhr.status,
        header: (name) => xhr.getResponseHeader(name),
        text: xhr.responseText,
      }),
    );
    xhr.addEventListener('error', () => reject(new Error('The upload was interrupted')));
    xhr.addEventListener('abort', () => reject(new DOMException('Cancelled', 'AbortError')));
    request.signal?.addEventListener('abort', () => xhr.abort());
    xhr.send(file);
  });
}

const browserTransport: Transport = {
  async request(request) {
    const { url, method, headers, body, signal, anonymous } = request;
    if (body instanceof Blob) return upload(request, body);
    const reply = await fetch(url, {
      method,
      headers,
      signal,
      body: body as BodyInit | undefined,
      credentials: anonymous ? 'omit' : 'include',
    });
    return {
      status: reply.status,
      header: (name) => reply.headers.get(name),
      text: await reply.text(),
    };
  },

  // A browser cannot set headers on a WebSocket; its cookie signs it in.
  connect(url, _headers, events) {
    const socket = new WebSocket(url);
    socket.addEventListener('open', () => events.onOpen());
    socket.addEventListener('message', (event) => events.onMessage(String(event.data)));
    socket.addEventListener('close', () => events.onClose());
    return { send: (text) => socket.send(text), close: () => socket.close() };
  },
};

export function createClient(options: Pick<ClientOptions, 'organisation'> = {}): ApiClient {
  return new ApiClient(browserTransport, { ...options, server: window.location.origin });
}
