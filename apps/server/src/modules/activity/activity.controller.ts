import { Controller } from '@nestjs/common';
import { api, HOUR, type ActivityHour } from '@parapet/core';
import { EventLedger } from '../../platform/event-store/event-ledger';
import { EventStore } from '../../platform/event-store/event-store';
import { Input, Route, type Call } from '../../platform/http/route';
import { Clock } from '../../platform/time/clock';

@Controller()
export class ActivityController {
  constructor(
    private readonly ledger: EventLedger,
    private readonly store: EventStore,
    private readonly clock: Clock,
  ) {}

  @Route(api.events.activity)
  async hours(
    @Input() { scope, query }: Call<typeof api.events.activity>,
  ): Promise<ActivityHour[]> {
    const end = (Math.floor(this.clock.now().getTime() / HOUR) + 1) * HOUR;
    const start = end - query.hours * HOUR;
    const batches = await this.ledger.visible(scope);
    const busy = await this.store.hours(batches, new Date(start), new Date(end));
    const byHour = new Map(busy.map((count) => [count.hour, count]));
    return Array.from({ length: query.hours }, (_, index) => {
      const hour = new Date(start + index * HOUR).toISOString();
      return byHour.get(hour) ?? { hour, events: 0, blocked: 0 };
    });
  }
}
