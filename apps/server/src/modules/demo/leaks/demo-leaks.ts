import { Injectable } from '@nestjs/common';
import { DAY, HOUR } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { NoticesService } from '../../dark-web/notices.service';
import { TermsService } from '../../dark-web/terms.service';
import { ImportsService } from '../../imports/imports.service';
import type { DemoPart } from '../demo-part';

const TERMS = ['Larkspur Garden Shop Ltd', 'larkspur.example'];

/** Hours ago, the victim, and what the fictional group says. */
const POSTS = [
  [3, 'Larkspur Garden Shop', 'A fictional garden shop. Claimed: 40 GB of orders and payroll.'],
  [30, 'Imaginary Pots GmbH', 'A fictional pottery. Its customers include larkspur.example.'],
  [55, 'Notional Freight', 'A fictional haulier.'],
  [120, 'not-larkspur.example', 'A fictional firm whose domain only looks like ours.'],
] as const;

/** A watch list, and notices in the trackers' own formats, through the real importer. */
@Injectable()
export class DemoLeaks implements DemoPart {
  private isDone = false;

  constructor(
    private readonly terms: TermsService,
    private readonly notices: NoticesService,
    private readonly imports: ImportsService,
    private readonly clock: Clock,
  ) {}

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    if (this.isDone) return;
    this.isDone = true;
    const { terms, sources } = await this.notices.summary(scope);
    if (terms === 0) for (const term of TERMS) await this.terms.create(scope, { term });
    for (const [name, reply] of Object.entries(this.replies())) {
      if (sources.some((source) => source.name === name)) continue;
      const bytes = [Buffer.from(JSON.stringify(reply))];
      await this.imports.importFile(scope, { name, bytes }, signal);
    }
  }

  private replies(): Record<string, unknown[]> {
    return {
      'demo-leak-tracker.json': POSTS.map(([hours, victim, description]) => ({
        post_title: victim,
        group_name: 'Paper Tiger',
        discovered: this.clock.iso(-hours * HOUR),
        description,
      })),
      'demo-breaches.json': [
        {
          Name: 'LarkspurForum',
          Title: "Gardeners' Forum",
          Domain: 'forum.larkspur.example',
          BreachDate: this.clock.iso(-500 * DAY).slice(0, 10),
          AddedDate: this.clock.iso(-420 * DAY),
          PwnCount: 8412,
          Description: 'A fictional forum, whose old database was left on a public server.',
          DataClasses: ['Email addresses', 'Passwords'],
          IsVerified: true,
        },
      ],
    };
  }
}
