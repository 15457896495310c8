import { addressIn } from './common-fields';
import { recogniseByLines } from './detection';
import { holdsRecord, readEventLines, type TextParser } from './line-reader';
import type { EventFields, ParsedEvent, Reader } from './reader';
import { TimeReader } from './times';

const QUOTED = String.raw`([^"\\]*(?:\\.[^"\\]*)*)`;
// The last quote may be missing: servers cut overlong lines.
const ENTRY = new RegExp(
  String.raw`^([^{[][^[]*(?:\[[\da-fA-F:.]+\][^[]*)?) \[([^\]]{16,40})\] +"${QUOTED}" +(\d{3}|-) +(\d+|-)` +
    String.raw`(?: +"${QUOTED}"(?: +"${QUOTED}"?)?)?(.*)$`,
  's',
);
const REQUEST = /^([A-Z][A-Z_-]*) (.+?)(?: HTTP\/([\d.]+))?$/s;
const TARGET = /^(?:[a-z]+:\/\/(?:[^/?@]*@)?([^/?:]*)[^/?]*)?([^?]*)(?:\?(.*))?$/is;
const SEPARATORS = /[\s,"]+/;
const FIRST_ERROR_STATUS = 400;

/** A dash is how these logs write "none". */
function given(value: string | undefined): string | undefined {
  if (value === undefined || value === '' || value === '-') return undefined;
  return value.includes('\\') ? value.replace(/\\(["\\])/g, '$1') : value;
}

/** Mostly there is one, and splitting costs far more than looking. */
function wordsIn(text: string): string[] {
  return SEPARATORS.test(text) ? text.split(SEPARATORS) : [text];
}

/** What comes before the time: `[host] client[, proxy...] ident user`. A user may hold spaces. */
function splitUser(lead: string): [senders: string[], user: string | undefined] {
  const ident = lead.indexOf(' - ');
  if (ident > 0) return [wordsIn(lead.slice(0, ident)), lead.slice(ident + 3)];
  const words = wordsIn(lead);
  return words.length < 3 ? [words, undefined] : [words.slice(0, -2), words.at(-1)];
}

function addSenders(fields: EventFields, lead: string, extra: string): void {
  const [words, user] = splitUser(lead);
  const addresses: string[] = [];
  const names: string[] = [];
  for (const word of words) {
    const address = addressIn(word);
    // Apache writes a virtual host with its port, and a client without.
    const isVirtualHost = word === words[0] && words.length > 1 && /^[^:]+:\d+$/.test(word);
    if (address !== undefined && !isVirtualHost) addresses.push(address);
    else if (given(word) && word !== 'unknown') names.push(word);
  }
  // In a forwarded-for list the client comes first, and the proxies after it.
  fields['source.ip'] = addresses[0];
  if (addresses.length === 0) fields['source.domain'] = names.pop();
  if (names.length === 1) fields['url.domain'] = names[0]?.replace(/:\d+$/, '');
  fields['user.name'] = user === '""' ? undefined : given(user);

  if (extra && given(extra.replaceAll('"', ''))) {
    fields['access.extra'] = extra;
    for (const word of wordsIn(extra)) {
      const address = addressIn(word);
      if (address !== undefined) addresses.push(address);
    }
  }
  if (addresses.length > 1) fields['related.ip'] = [...new Set(addresses)];
}

function addRequest(fields: EventFields, request: string | undefined): string {
  const [, method, target = '', version] = REQUEST.exec(request ?? '') ?? [];
  if (method === undefined) {
    fields['access.request'] = request;
    return request ?? '(no request)';
  }
  const [, host, path, query] = TARGET.exec(target) ?? [];
  fields['http.request.method'] = method;
  fields['url.original'] = target;
  fields['url.path'] = path;
  fields['url.query'] = query;
  fields['http.version'] = version;
  if (host) fields['url.domain'] ??= host;
  return `${method} ${target}`;
}

function parseEntry(original: string, times: TimeReader): ParsedEvent | string {
  const entry = ENTRY.exec(original);
  if (!entry) return 'it is not in the common or combined log format';
  const [, lead = '', written, request, status, bytes, referrer, agent, extra = ''] = entry;
  const time = times.read(written);
  if (time === undefined) return 'its time is not a valid one';

  const fields: EventFields = { '@timestamp': time, 'event.dataset': 'access' };
  addSenders(fields, lead, extra.trim());
  const asked = addRequest(fields, given(request));
  if (given(status)) {
    fields['http.response.status_code'] = Number(status);
    fields['event.outcome'] = Number(status) < FIRST_ERROR_STATUS ? 'success' : 'failure';
  }
  if (given(bytes)) fields['http.response.body.bytes'] = Number(bytes);
  fields['http.request.referrer'] = given(referrer);
  fields['user_agent.original'] = given(agent);
  const message = `${String(fields['source.ip'] ?? fields['source.domain'] ?? '-')} ${asked} ${status}`;
  return { fields, derived: { message }, original, originalIsFlatJson: false };
}

export function accessLineParser(times: TimeReader): TextParser {
  return (text) => (ENTRY.test(text) ? parseEntry(text, times) : undefined);
}

export const accessLogReader: Reader<ParsedEvent> = {
  id: 'access-log',
  title: 'nginx or Apache access log',

  recognise: ({ lines }) => recogniseByLines(lines.filter(holdsRecord), (line) => ENTRY.test(line)),

  async *read(source, context) {
    const times = new TimeReader(context);
    yield* readEventLines(source, context, (line) => parseEntry(line, times));
    times.finish();
  },
};
