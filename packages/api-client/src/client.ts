import {
  fillPath,
  LIVE_PATH,
  ORGANISATION_HEADER,
  VERSION_HEADER,
  type Endpoint,
  type ItemOf,
  type ListEndpoint,
  type Page,
  type ParamsOf,
  type ResponseOf,
  type SentBody,
  type SentQuery,
} from '@parapet/core';
import { ApiError, UnreachableError } from './errors';
import type {
  HttpReply,
  HttpRequest,
  Socket,
  SocketEvents,
  Transport,
  UploadBody,
} from './transport';

export interface ClientOptions {
  /** Such as `http://localhost:7420`. */
  server: string;
  token?: string;
  /** An organisation's id or name, or `*` for all that the caller may see. */
  organisation?: string;
  /** Hears the server's version with each answer. */
  onVersion?: (version: string) => void;
}

type SendOptions = Partial<Omit<HttpRequest, 'method' | 'url'>>;

export type CallInput<E extends Endpoint> = Omit<SendOptions, 'body'> &
  ([keyof ParamsOf<E>] extends [never] ? unknown : { params: ParamsOf<E> }) &
  ([SentQuery<E>] extends [never] ? unknown : { query?: SentQuery<E> }) &
  ([SentBody<E>] extends [never] ? unknown : { body: SentBody<E> }) &
  (E extends { upload: true } ? { file: UploadBody } : unknown);

/** The input may be left out when nothing in it is required. */
export type CallArguments<E extends Endpoint> =
  Record<never, never> extends CallInput<E> ? [input?: CallInput<E>] : [input: CallInput<E>];

interface LooseInput extends Omit<SendOptions, 'body'> {
  params?: Record<string, string>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  file?: UploadBody;
}

const BULK_PAGE_SIZE = 1000;

export class ApiClient {
  readonly server: string;

  constructor(
    private readonly transport: Transport,
    readonly options: ClientOptions,
  ) {
    this.server = options.server.replace(/\/+$/, '');
  }

  /** The same client with another token or organisation. */
  with(changes: Partial<ClientOptions>): ApiClient {
    return new ApiClient(this.transport, { ...this.options, ...changes });
  }

  async call<E extends Endpoint>(
    endpoint: E,
    ...[input]: CallArguments<E>
  ): Promise<ResponseOf<E>> {
    const reply = await this.invoke(endpoint, input as LooseInput);
    return (endpoint.response ? this.parse(reply) : undefined) as ResponseOf<E>;
  }

  async page<E extends ListEndpoint>(
    endpoint: E,
    ...[input]: CallArguments<E>
  ): Promise<Page<ItemOf<E>>> {
    const reply = await this.invoke(endpoint, input as LooseInput);
    const nextLink = /<([^>]*)>;\s*rel="next"/.exec(reply.header('link') ?? '')?.[1];
    return {
      items: this.parse(reply) as ItemOf<E>[],
      total: Number(reply.header('x-total-count')),
      next: nextLink ? new URL(nextLink, this.server).searchParams.get('cursor') : null,
    };
  }

  /** The bytes of a file, as they arrive. A browser follows a link instead. */
  async *download<E extends Endpoint & { download: string }>(
    endpoint: E,
    ...[input]: CallArguments<E>
  ): AsyncGenerator<Uint8Array> {
    const options = { ...(input as LooseInput), streamed: true };
    const { bytes = [] } = await this.invoke(endpoint, options);
    try {
      yield* bytes;
    } catch (error) {
      throw options.signal?.aborted ? error : new UnreachableError(this.server, error);
    }
  }

  /** Every item of a list, fetching pages as they are needed. */
  async *items<E extends ListEndpoint>(
    endpoint: E,
    ...[input]: CallArguments<E>
  ): AsyncGenerator<ItemOf<E>> {
    const first = (input ?? {}) as LooseInput;
    let cursor: string | undefined;
    do {
      const paged = { ...first, query: { limit: BULK_PAGE_SIZE, ...first.query, cursor } };
      const page = await this.page(endpoint, ...([paged] as unknown as CallArguments<E>));
      yield* page.items;
      cursor = page.next ?? undefined;
    } while (cursor);
  }

  async all<E extends ListEndpoint>(endpoint: E, ...input: CallArguments<E>): Promise<ItemOf<E>[]> {
    const items: ItemOf<E>[] = [];
    for await (const item of this.items(endpoint, ...input)) items.push(item);
    return items;
  }

  /** Any request, whatever its status. A string body is sent as JSON. */
  async send(method: string, path: string, options: SendOptions = {}): Promise<HttpReply> {
    const headers = { ...(!options.anonymous && this.headers()), ...options.headers };
    if (options.body !== undefined) {
      const isJson = typeof options.body === 'string';
      headers['content-type'] ??= isJson ? 'application/json' : 'application/octet-stream';
    }
    const reply = await this.transport
      .request({ ...options, method, url: this.server + path, headers })
      .catch((error: unknown) => {
        throw options.signal?.aborted ? error : new UnreachableError(this.server, error);
      });
    const version = reply.header(VERSION_HEADER);
    if (version) this.options.onVersion?.(version);
    return reply;
  }

  openSocket(events: SocketEvents): Socket {
    const { organisation } = this.options;
    const search = organisation ? `?org=${encodeURIComponent(organisation)}` : '';
    const url = this.server.replace(/^http/, 'ws') + LIVE_PATH + search;
    return this.transport.connect(url, this.headers(), events);
  }

  private headers(): Record<string, string> {
    const { token, organisation } = this.options;
    return {
      ...(token && { authorization: `Bearer ${token}` }),
      // Header values are Latin-1, and names are not.
      ...(organisation && { [ORGANISATION_HEADER]: encodeURIComponent(organisation) }),
    };
  }

  private async invoke(endpoint: Endpoint, input: LooseInput = {}): Promise<HttpReply> {
    const { params = {}, query = {}, body, file, ...options } = input;
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) search.set(name, String(value));
    }
    const path = fillPath(endpoint, (name) => encodeURIComponent(params[name] ?? ''));
    const reply = await this.send(endpoint.method, search.size ? `${path}?${search}` : path, {
      ...options,
      body: file ?? (body === undefined ? undefined : JSON.stringify(body)),
    });
    if (reply.status >= 300) throw new ApiError(reply);
    return reply;
  }

  private parse(reply: HttpReply): unknown {
    try {
      return JSON.parse(reply.text);
    } catch {
      throw new UnreachableError(this.server, new Error('the answer is not JSON'));
    }
  }
}
