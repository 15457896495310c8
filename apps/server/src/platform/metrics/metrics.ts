import { Injectable } from '@nestjs/common';
import { METRIC_NAMES, type Figures, type MetricName, type SecurityMetrics } from '@parapet/core';
import { Log } from '../config/log';
import type { Scope } from '../database/scope';
import { Clock } from '../time/clock';

/** Stands for a figure that cannot be measured, which must never read as zero. */
export interface Unmeasured {
  reason: string;
}

type Gauge<Name extends MetricName> = (
  scope: Scope,
) => Promise<NonNullable<Figures[Name]> | Unmeasured>;

/** The dashboard's figures. Each module registers the ones that it can count. */
@Injectable()
export class Metrics {
  private readonly gauges = new Map<MetricName, Gauge<MetricName>>();

  constructor(
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** Runs up to once a second for each connected client, so it must be cheap. */
  register<Name extends MetricName>(name: Name, gauge: Gauge<Name>): void {
    this.gauges.set(name, gauge);
  }

  async measure(scope: Scope): Promise<SecurityMetrics> {
    const figures: Record<string, number | string | null> = {};
    const unmeasured: Record<string, string> = {};
    for (const name of METRIC_NAMES) {
      const reading = await this.read(name, scope);
      figures[name] = typeof reading === 'object' ? null : reading;
      if (typeof reading === 'object') unmeasured[name] = reading.reason;
    }
    return { ...(figures as Figures), unmeasured, measuredAt: this.clock.iso() };
  }

  private async read(name: MetricName, scope: Scope): ReturnType<Gauge<MetricName>> {
    try {
      return (await this.gauges.get(name)?.(scope)) ?? { reason: 'Nothing here measures this' };
    } catch (err) {
      this.log.error({ err, metric: name }, 'A metric failed');
      return { reason: "Counting failed; the cause is in the server's log" };
    }
  }
}
