import { Injectable } from '@nestjs/common';
import { MINUTE } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { ImportsService } from '../../imports/imports.service';
import type { DemoPart } from '../demo-part';
import { CAPTURE_LENGTH, officeCapture } from './office-capture';
import { signInHistory } from './sign-in-history';

const FILES: Record<string, (now: number) => Buffer> = {
  'demo-sign-ins.jsonl': (now) => Buffer.from(signInHistory(now)),
  'demo-intrusion.pcap': (now) => officeCapture(now - CAPTURE_LENGTH - MINUTE),
};

/** A capture and weeks of sign-ins for the models to find things in, through the real importer. */
@Injectable()
export class DemoModels implements DemoPart {
  private isDone = false;

  constructor(
    private readonly imports: ImportsService,
    private readonly clock: Clock,
  ) {}

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    if (this.isDone) return;
    for (const [name, make] of Object.entries(FILES)) {
      if ((await this.imports.list(scope, { q: `file:"${name}"`, limit: 1 })).total > 0) continue;
      const bytes = [make(this.clock.now().getTime())];
      await this.imports.importFile(scope, { name, bytes }, signal);
    }
    this.isDone = true;
  }
}
