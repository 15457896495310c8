import { Injectable } from '@nestjs/common';
import { SAMPLE_IMPORT_FORMAT } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { ImportsService } from '../../imports/imports.service';
import type { DemoPart } from '../demo-part';

const REPORT = 'demo-cape-report.json';

/** Harmless files that look like the day's attacks, and a made-up sandbox report of one. */
@Injectable()
export class DemoSamples implements DemoPart {
  private isDone = false;

  constructor(
    private readonly imports: ImportsService,
    private readonly clock: Clock,
  ) {}

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    this.isDone ||= await this.hasImported(scope, REPORT);
    // The samples name what this lists.
    if (this.isDone || !(await this.hasImported(scope, 'demo-ransomware.txt'))) return;
    const { demoFiles, demoReport } = await import('./sample-files');
    for (const { name, bytes } of await demoFiles(this.clock.now())) {
      const upload = { name, bytes: [bytes], as: SAMPLE_IMPORT_FORMAT };
      await this.imports.importFile(scope, upload, signal);
    }
    const bytes = [demoReport(this.clock.now())];
    await this.imports.importFile(scope, { name: REPORT, bytes }, signal);
  }

  private async hasImported(scope: Scope, file: string): Promise<boolean> {
    const q = `file:${file} and status:done`;
    return (await this.imports.list(scope, { q, limit: 1 })).total > 0;
  }
}
