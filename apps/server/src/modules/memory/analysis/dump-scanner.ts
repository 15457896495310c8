import { Injectable } from '@nestjs/common';
import { DAY, HOUR, tlpAllows, type FoundValue, type Indicator, type Reason } from '@parapet/core';
import { findNativeYara, type DumpScan } from '@parapet/engines';
import { Config } from '../../../platform/config/config';
import { organisationScope, type Scope } from '../../../platform/database/scope';
import { Workers } from '../../../platform/workers/workers';
import { IndicatorsService } from '../../indicators/indicators.service';
import { YaraRules } from '../../rules/yara-rules';
import { sourcesOf } from '../../samples/listed-reasons';
import type { DumpRow } from '../memory.entity';
import { scanStoredDump } from './scan-task';

// Far below any disk, so that only a scan that is stuck meets its limit.
const SLOWEST_BYTES_A_MILLISECOND = 2000;
const MAX_VALUES_TOLD = 20;
const MAX_SOURCES_NAMED = 3;

/** Only suspicious: a browser's block list or an antivirus holds such values too. */
function reasonOf(value: string, indicators: readonly Indicator[]): Reason {
  // A reason goes into an alert, and on to chat and mail.
  const mayBeTold = indicators.every(({ tlp }) => !tlp || tlpAllows('amber', tlp));
  const sources = sourcesOf(indicators).slice(0, MAX_SOURCES_NAMED).join(', ');
  return {
    id: `indicator.${mayBeTold ? value : indicators[0]?.id}`,
    step: 'Indicators',
    severity: 'medium',
    message: mayBeTold
      ? `The dump holds ${value}, which is listed by ${sources}`
      : 'The dump holds an indicator whose TLP marking keeps it out of alerts',
    category: null,
    techniques: [],
  };
}

/** The built-in scan, with an organisation's rules and intelligence of the moment. */
@Injectable()
export class DumpScanner {
  constructor(
    private readonly workers: Workers,
    private readonly rules: YaraRules,
    private readonly indicators: IndicatorsService,
    private readonly config: Config,
  ) {}

  async scan(
    dump: DumpRow,
    path: string,
    signal: AbortSignal,
    onUpdate: (share: number) => void,
  ): Promise<DumpScan & { rulesVersion: string }> {
    const scope = organisationScope(dump.organisationId);
    const { rules, version: rulesVersion } = await this.rules.of(dump.organisationId);
    const listed: string[] = [];
    for await (const values of this.indicators.activeValues(scope)) listed.push(values.join('\n'));
    // Demo mode lets anyone in, so it starts no other program.
    const { demo, env } = this.config;
    const yaraProgram = demo ? null : (findNativeYara(env.PATH ?? '') ?? null);
    const timeLimit = Math.min(HOUR + dump.received / SLOWEST_BYTES_A_MILLISECOND, 7 * DAY);
    const input = { path, rules, listed, yaraProgram };
    const scan = await this.workers.run(scanStoredDump, input, { signal, onUpdate, timeLimit });
    const { values, reasons } = await this.confirm(scope, scan.values);
    return { ...scan, rulesVersion, values, reasons: [...scan.reasons, ...reasons] };
  }

  private async confirm(
    scope: Scope,
    found: readonly FoundValue[],
  ): Promise<Pick<DumpScan, 'values' | 'reasons'>> {
    const listings = new Map<string, Indicator[]>();
    const distinct = [...new Set(found.map(({ value }) => value))];
    for (const { value, indicators } of await this.indicators.lookUpMany(scope, distinct)) {
      const active = indicators.filter(({ status }) => status === 'active');
      if (active.length > 0) listings.set(value, active);
    }
    return {
      values: found.flatMap((one) => {
        const indicators = listings.get(one.value);
        return indicators ? { ...one, listedBy: sourcesOf(indicators) } : [];
      }),
      reasons: [...listings].slice(0, MAX_VALUES_TOLD).map((listing) => reasonOf(...listing)),
    };
  }
}
