import { ApiClient, type ClientOptions } from './client';
import type { Socket, Transport } from './transport';

export interface NodeClientOptions extends ClientOptions {
  /** In PEM: the authorities to trust for this server, in place of the usual ones. */
  ca?: string;
}

/** Each library loads when it is first needed: most commands open no socket, and some call nothing. */
const nodeTransport = (ca: string | undefined): Transport => ({
  async request(outgoing) {
    const { request } = await import('./node-request');
    return request(outgoing, ca);
  },

  connect(url, headers, events) {
    let isClosed = false;
    let socket: Socket | undefined;
    import('./node-socket')
      .then(({ openSocket }) => {
        if (isClosed) events.onClose();
        else socket = openSocket(url, { headers, ca }, events);
      })
      // A bad proxy variable, say. Every call fails for the same cause, and a call can name it.
      .catch(() => events.onClose());
    return {
      send: (text) => socket?.send(text),
      close() {
        isClosed = true;
        socket?.close();
      },
    };
  },
});

export function createClient(options: NodeClientOptions): ApiClient {
  return new ApiClient(nodeTransport(options.ca), options);
}
