import { Injectable } from '@nestjs/common';
import { METRIC_NAMES, SECOND, securityMetricsSchema } from '@parapet/core';
import { VERSION } from '../config/version';
import type { Scope } from '../database/scope';
import { labelText, type Family } from './exposition';
import { Metrics } from './metrics';

type Source = (scope: Scope) => Promise<Family[]>;

function single(name: string, help: string, value: number | null, labels = ''): Family {
  return { name, help, samples: [[labels, value]] };
}

export function processFamilies(): Family[] {
  const { rss, heapUsed } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  return [
    single('parapet_build_info', 'The running version', 1, labelText({ version: VERSION })),
    {
      ...single('process_cpu_seconds_total', 'Processor time used', (user + system) / 1e6),
      type: 'counter',
    },
    single('process_resident_memory_bytes', 'Resident memory', rss),
    single('process_start_time_seconds', 'When it started', performance.timeOrigin / SECOND),
    single('nodejs_heap_size_used_bytes', 'JavaScript heap in use', heapUsed),
  ];
}

/** What Prometheus scrapes: the dashboard's figures, and the series that modules register. */
@Injectable()
export class Series {
  private readonly sources: Source[] = [];

  constructor(private readonly metrics: Metrics) {}

  register(source: Source): void {
    this.sources.push(source);
  }

  async collect(scope: Scope): Promise<Family[]> {
    const families = await this.figures(scope);
    for (const source of this.sources) families.push(...(await source(scope)));
    return families;
  }

  private async figures(scope: Scope): Promise<Family[]> {
    const figures = await this.metrics.measure(scope);
    return METRIC_NAMES.flatMap((figure) => {
      const value = figures[figure];
      if (value === null) return [];
      const name = `parapet_${figure.replace(/[A-Z]/g, '_$&').toLowerCase()}`;
      const help = securityMetricsSchema.shape[figure].description ?? figure;
      // A figure that is text is a percentage.
      return typeof value === 'number'
        ? single(name, help, value)
        : single(`${name}_ratio`, help, Number((Number.parseFloat(value) / 100).toFixed(4)));
    });
  }
}
