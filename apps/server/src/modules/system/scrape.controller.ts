import { pipeline, Readable } from 'node:stream';
import { constants, createGzip } from 'node:zlib';
import { Controller } from '@nestjs/common';
import { api } from '@parapet/core';
import { authorise } from '../../platform/access/caller';
import { Input, Route, type Call } from '../../platform/http/route';
import { expose } from '../../platform/metrics/exposition';
import { processFamilies, Series } from '../../platform/metrics/series';

const { scrape } = api.metrics;

@Controller()
export class ScrapeController {
  constructor(private readonly series: Series) {}

  @Route(scrape)
  async scrape(@Input() call: Call<typeof scrape>): Promise<Readable> {
    const { caller, query, peer, reply } = call;
    const scope = query.org
      ? authorise(caller, scrape, { organisation: query.org, ipAddress: peer.ipAddress })
      : call.scope;
    const families = await this.series.collect(scope);
    if (caller.home.operator) families.push(...processFamilies());

    const text = Readable.from(expose(families), { objectMode: false });
    reply.type(`${scrape.download}; version=0.0.4; charset=utf-8`);
    if (!/\bgzip\b/.test(reply.request.headers['accept-encoding'] ?? '')) return text;
    reply.header('content-encoding', 'gzip');
    // A failure reaches the server through the stream that it is given.
    return pipeline(text, createGzip({ level: constants.Z_BEST_SPEED }), () => {});
  }
}
