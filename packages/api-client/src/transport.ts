/** A file's bytes: a `File` in the browser, a stream or a buffer in Node. */
export type UploadBody = Blob | Uint8Array | AsyncIterable<Uint8Array>;

export interface HttpRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string | UploadBody;
  signal?: AbortSignal;
  /** Leave the cookie out, to see what a stranger would get. */
  anonymous?: boolean;
  onSent?: (bytes: number) => void;
  /** In Node: a successful answer is left unread, as the reply's `bytes`. */
  streamed?: boolean;
}

export interface HttpReply {
  status: number;
  header(name: string): string | null;
  text: string;
  bytes?: AsyncIterable<Uint8Array>;
}

export interface SocketEvents {
  onOpen(): void;
  onMessage(text: string): void;
  /** Called once, also when the socket never opened. */
  onClose(): void;
}

export interface Socket {
  send(text: string): void;
  close(): void;
}

/** What differs between Node and the browser. */
export interface Transport {
  request(request: HttpRequest): Promise<HttpReply>;
  connect(url: string, headers: Record<string, string>, events: SocketEvents): Socket;
}
