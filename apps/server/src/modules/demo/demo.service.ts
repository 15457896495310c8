import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { Config } from '../../platform/config/config';
import { organisationScope, SYSTEM_SCOPE } from '../../platform/database/scope';
import { Routines } from '../../platform/time/routines';
import type { DemoPart } from './demo-part';

export const PARTS_TOKEN = Symbol('demo parts');
const TURN = 2 * SECOND;

/** Plays the demo's parts, and outside demo mode does nothing. */
@Injectable()
export class DemoService implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    @Inject(PARTS_TOKEN) private readonly parts: DemoPart[],
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly routines: Routines,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.config.demo) return;
    const { id } = await this.organisations.operator();
    const scope = { ...organisationScope(id), actor: { ...SYSTEM_SCOPE.actor, name: 'Demo' } };
    for (const part of this.parts) {
      await part.open?.(scope);
      this.routines.every(`demo: ${part.constructor.name}`, TURN, async (signal) => {
        await part.advance?.(scope, signal);
      });
    }
  }

  async onModuleDestroy(): Promise<void> {
    for (const part of this.parts) await part.close?.();
  }
}
