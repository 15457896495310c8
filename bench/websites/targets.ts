import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';

export type Scheme = 'http' | 'https';

const PAGE = `<!doctype html><title>Target</title>${'<p>A line of an ordinary page.'.repeat(60)}`;

export interface Targets {
  folder: string;
  authorityFile: string;
  /** By path, the times at which its page was asked for. */
  arrivals: Map<string, number[]>;
  urlOf(scheme: Scheme, path: string): string;
  stop(): void;
}

/** One plain and one TLS web server, which answer every path. */
export async function startTargets(): Promise<Targets> {
  const arrivals = new Map<string, number[]>();
  const answer: http.RequestListener = ({ method, url = '' }, response) => {
    if (method === 'GET') arrivals.set(url, [...(arrivals.get(url) ?? []), performance.now()]);
    response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
  };
  const root = await issueAuthority('Benchmark Root');
  const middle = await issueAuthority('Benchmark Issuer', { issuer: root });
  const identity = tlsIdentity(await issueCertificate('127.0.0.1', { issuer: middle }), middle);
  const servers = { http: http.createServer(answer), https: https.createServer(identity, answer) };
  for (const server of Object.values(servers))
    await once(server.listen(0, '127.0.0.1'), 'listening');

  const folder = mkdtempSync(join(tmpdir(), 'parapet-bench-'));
  const authorityFile = join(folder, 'authority.pem');
  writeFileSync(authorityFile, root.pem);
  return {
    folder,
    authorityFile,
    arrivals,
    urlOf: (scheme, path) =>
      `${scheme}://127.0.0.1:${(servers[scheme].address() as AddressInfo).port}${path}`,
    stop() {
      for (const server of Object.values(servers)) server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
