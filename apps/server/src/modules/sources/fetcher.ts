import { createReadStream } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DETECTION_BYTES, KEY_PLACEHOLDER } from '@parapet/core';
import { sampleOf, wholeText, type Sample } from '@parapet/engines';
import type { z } from 'zod';
import { VERSION } from '../../platform/config/version';
import type { HopResponse, Passage } from '../../platform/outbound/door';
import type { SavedBody } from '../../platform/outbound/saved-body';
import type { Clock } from '../../platform/time/clock';
import { SourceFailure, statusFailure } from './source-failure';

const MAX_FILE_BYTES = 200_000_000;
/** These are parsed in the server's own process. */
const MAX_JSON_BYTES = 20_000_000;
const WEB_PAGE =
  /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|title|meta|script|div|h1|p)(?![a-z])/i;

export interface Access {
  url: string;
  username: string | null;
  key: string | null;
  keyHeader?: string;
  timeoutMs: number;
}

/** What tells whether a file has changed. */
export interface Version {
  etag?: string;
  modified?: string;
  sha256: string;
}

interface Asking {
  accept?: string;
  post?: object;
  maxBytes?: number;
}

export interface Download extends SavedBody, Pick<HopResponse, 'headers'> {
  sample: Sample;
  version: Version;
}

/** `path` below `base`, whose query is kept. */
export function under(base: string, path: string): string {
  const [, folder = '', query = ''] = /^([^?#]*)(\?[^#]*)?/.exec(base) ?? [];
  return `${folder.replace(/\/?$/, '/')}${path}${query}`;
}

/** Downloads for one source, with its key, into a folder that its caller removes. */
export class Fetcher {
  private files = 0;

  constructor(
    private readonly passage: Passage,
    private readonly access: Access,
    private readonly folder: string,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  file(url: string, asking: Asking = {}): Promise<Download> {
    return this.download(url, asking, {});
  }

  /** Null when it is as it was. */
  async changedFile(
    url: string,
    known: Version | undefined,
    asking: Asking = {},
  ): Promise<Download | null> {
    const conditions = !asking.post && {
      ...(known?.etag && { 'if-none-match': known.etag }),
      ...(known?.modified && { 'if-modified-since': known.modified }),
    };
    try {
      const file = await this.download(url, asking, conditions || {});
      return file.sha256 === known?.sha256 ? null : file;
    } catch (error) {
      if (known && error instanceof SourceFailure && error.answer?.status === 304) return null;
      throw error;
    }
  }

  /** Reads a download and removes it. `what` completes "The reply is not". */
  async json<S extends z.ZodType>(
    { path }: Download,
    schema: S,
    what: string,
  ): Promise<z.output<S>> {
    const text = await wholeText(createReadStream(path), MAX_JSON_BYTES);
    await rm(path);
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw new SourceFailure(`The reply is not ${what}`);
    }
  }

  /** Returns the path of a file that lasts as long as the downloads do. */
  async save(content: string): Promise<string> {
    const path = this.newPath();
    await writeFile(path, content);
    return path;
  }

  private newPath(): string {
    return join(this.folder, String(++this.files));
  }

  private async download(
    url: string,
    { accept = '*/*', post, maxBytes = MAX_FILE_BYTES }: Asking,
    conditions: Record<string, string>,
  ): Promise<Download> {
    const { key, timeoutMs } = this.access;
    // A reply may name another server, which must not be given the key.
    const isHome = new URL(url).origin === new URL(this.access.url).origin;
    const headers = {
      accept,
      'user-agent': `Parapet/${VERSION}`,
      ...conditions,
      ...(post && { 'content-type': 'application/json' }),
      ...(isHome && !url.includes(KEY_PLACEHOLDER) && this.credentials()),
    };
    const request = {
      url: isHome ? url.replaceAll(KEY_PLACEHOLDER, encodeURIComponent(key ?? '')) : url,
      ...(post && { method: 'POST', body: JSON.stringify(post) }),
      headers,
      maxBytes,
      timeoutMs,
      signal: this.signal,
    };
    const response = await this.passage.download(request, this.newPath());
    const { body, headers: given } = response;
    if (!body) throw statusFailure(response, this.clock.now());

    const head = await buffer(createReadStream(body.path, { end: DETECTION_BYTES - 1 }));
    const sample = await sampleOf(new URL(url).pathname, head);
    if (WEB_PAGE.test(sample.lines.slice(0, 3).join('\n')))
      throw new SourceFailure('The server sent a web page in place of the data');
    const version = {
      etag: given.etag?.[0],
      modified: given['last-modified']?.[0],
      sha256: body.sha256,
    };
    return { ...body, headers: given, sample, version };
  }

  private credentials(): Record<string, string> {
    const { username, key, keyHeader } = this.access;
    if (username)
      return {
        authorization: `Basic ${Buffer.from(`${username}:${key ?? ''}`).toString('base64')}`,
      };
    if (!key) return {};
    if (/[^ -~]/.test(key))
      throw new SourceFailure('The key holds a character that cannot be sent');
    return keyHeader ? { [keyHeader]: key } : { authorization: `Bearer ${key}` };
  }
}
