import { Injectable } from '@nestjs/common';
import { HOUR } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { ImportsService } from '../../imports/imports.service';
import { DumpsService } from '../../memory/dumps.service';
import type { DemoPart } from '../demo-part';

const LAST = 'demo-till-02.lime';

/** Three small dumps that are made here, one with Volatility's output, through the real importer. */
@Injectable()
export class DemoMemory implements DemoPart {
  private isDone = false;

  constructor(
    private readonly imports: ImportsService,
    private readonly dumps: DumpsService,
    private readonly clock: Clock,
  ) {}

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    if (this.isDone) return;
    const { items } = await this.dumps.list(scope, { q: 'fileName:demo-*', limit: 100 });
    const brought = new Set(items.map(({ fileName }) => fileName));
    this.isDone = brought.has(LAST);
    if (this.isDone) return;
    const { demoDumps } = await import('./dumps');
    const files = demoDumps(new Date(this.clock.now().getTime() - 3 * HOUR), LAST);
    for (const [name, bytes] of files) {
      if (brought.has(name)) continue;
      await this.imports.importFile(scope, { name, bytes: [Buffer.from(bytes)] }, signal);
    }
  }
}
