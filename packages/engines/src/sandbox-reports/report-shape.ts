import { z } from 'zod';
import { isJsonObject } from '../intel/json-document';
import { lenient, listOf, text, texts } from '../intel/lenient-fields';

// Where two names stand for one thing, CAPE's is first and Cuckoo's second.

const number = lenient((value) => {
  const read = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof read === 'number' && Number.isFinite(read) ? read : undefined;
});
const whole = number.transform((value) => (Number.isSafeInteger(value) ? value : undefined));

/** An object that may be absent, or something else. */
function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const schema = z.object(shape);
  return lenient((value) => schema.parse(isJsonObject(value) ? value : {}));
}

/** Such as a host, which is an object in one product and a text in the other. */
function textOrMember(key: string): z.ZodType<string | undefined> {
  return lenient((value) => text.parse(isJsonObject(value) ? value[key] : value));
}

const flows = listOf(z.object({ src: text, sport: whole, dst: text, dport: whole, time: number }));

export const reportShape = z.object({
  malscore: number,
  malstatus: text,
  detections: listOf(textOrMember('family')),
  ttps: listOf(z.object({ signature: text, ttps: texts, ttp: texts })),
  info: section({
    version: text,
    score: number,
    started: text,
    ended: text,
    machine: textOrMember('name'),
  }),
  target: section({
    url: text,
    file: section({ name: text, size: whole, type: text, sha256: text }),
  }),
  signatures: listOf(
    z.object({
      name: text,
      description: text,
      severity: number,
      categories: texts,
      families: texts,
      ttp: lenient((value) => (isJsonObject(value) ? Object.keys(value) : texts.parse(value))),
    }),
  ),
  behavior: section({
    processes: listOf(
      z.object({
        process_id: whole,
        pid: whole,
        parent_id: whole,
        ppid: whole,
        process_name: text,
        environ: section({ CommandLine: text }),
        command_line: text,
      }),
    ),
    summary: lenient((value) => (isJsonObject(value) ? value : {})),
  }),
  network: section({
    tcp: flows,
    udp: flows,
    dead_hosts: lenient((value) =>
      (Array.isArray(value) ? value : []).filter(Array.isArray).map(([address, port]) => ({
        dst: text.parse(address),
        dport: whole.parse(port),
      })),
    ),
    hosts: listOf(textOrMember('ip')),
    domains: listOf(z.object({ domain: text, ip: text })),
    dns: listOf(z.object({ request: text, type: text, answers: listOf(textOrMember('data')) })),
    http: listOf(z.object({ host: text, port: whole, method: text, uri: text, path: text })),
  }),
  debug: section({ errors: texts }),
});
export type ReportShape = z.output<typeof reportShape>;
