import { Injectable } from '@nestjs/common';
import {
  api,
  DAY,
  riskOf,
  type LoginAttempt,
  type Page,
  type PageQuery,
  type Risk,
  type SignInMethod,
} from '@parapet/core';
import { IsNull, LessThan, MoreThan, Not, type FindOptionsWhere } from 'typeorm';
import { nameKey } from '../../platform/access/name-key';
import { Organisations } from '../../platform/access/organisations';
import {
  deviceOf,
  networkOf,
  senderOf,
  withLocation,
  type Origin,
  type Peer,
} from '../../platform/access/peer';
import type { Account } from '../../platform/access/users';
import { Database, type Records } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import { newId } from '../../platform/database/row';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { GeoIp } from '../../platform/geo/geo-ip';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { LoginAttemptRow } from './sign-in.entity';
import { nextGuessAt, THROTTLE_WINDOW } from './throttle';

const SUCCESSES_KEPT_FOR = 400 * DAY;
const FAILURES_KEPT_FOR = 90 * DAY;
const MOST_FAILURES_READ = 100;

type Match = FindOptionsWhere<LoginAttemptRow>;

/** The history of signing in, and what it says about a new attempt. */
@Injectable()
export class LoginAttempts {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly geoIp: GeoIp,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('login attempts', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx
          .of(LoginAttemptRow)
          .delete([
            { timestamp: LessThan(clock.iso(-SUCCESSES_KEPT_FOR)) },
            { timestamp: LessThan(clock.iso(-FAILURES_KEPT_FOR)), success: false },
          ]),
      ),
    );
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<LoginAttempt>> {
    const table = this.database.read(scope).of(LoginAttemptRow);
    return mapPage(await table.page(api.loginAttempts.list, query), withLocation);
  }

  countLastDay(scope: Scope, success: boolean): Promise<number> {
    const table = this.database.read(scope).of(LoginAttemptRow);
    return table.count({ success, timestamp: MoreThan(this.clock.iso(-DAY)) });
  }

  async originOf({ ipAddress, userAgent }: Peer): Promise<Origin> {
    return {
      ipAddress,
      userAgent,
      device: deviceOf(userAgent),
      country: await this.geoIp.countryOf(ipAddress),
    };
  }

  /** An attempt as it stands before it is judged: a failure. */
  async draft(
    name: string,
    user: Account | null,
    method: SignInMethod,
    peer: Peer,
  ): Promise<LoginAttemptRow> {
    const operator = await this.organisations.operator();
    return {
      ...(await this.originOf(peer)),
      id: newId(),
      organisationId: user?.organisationId ?? operator.id,
      userId: user?.id ?? null,
      username: user?.name ?? name,
      nameKey: nameKey(name),
      sender: senderOf(peer.ipAddress),
      network: networkOf(peer.ipAddress),
      timestamp: this.clock.iso(),
      method,
      success: false,
      reason: 'Not completed',
    };
  }

  /** Newest first. */
  recentFailures(
    records: Records,
    match: Match,
    within = THROTTLE_WINDOW,
  ): Promise<LoginAttemptRow[]> {
    return records
      .of(LoginAttemptRow)
      .find(
        { ...match, success: false, timestamp: MoreThan(this.clock.iso(-within)) },
        { order: { timestamp: 'DESC' }, limit: MOST_FAILURES_READ },
      );
  }

  async refuseIfThrottled(
    records: Records,
    { nameKey: key, sender, network }: LoginAttemptRow,
  ): Promise<void> {
    // Only guesses count: other failures are not slowed, so they could keep a pause going for ever.
    const times = async (match: Match): Promise<number[]> =>
      (await this.recentFailures(records, { ...match, method: 'password' })).map(({ timestamp }) =>
        Date.parse(timestamp),
      );
    const lastSuccess = await this.lastSuccess(records, { nameKey: key, sender });
    const forgivenUntil = lastSuccess ? Date.parse(lastSuccess.timestamp) : 0;
    const wait =
      nextGuessAt({
        pair: (await times({ nameKey: key, sender })).filter((time) => time > forgivenUntil),
        sender: await times({ sender }),
        account: await times({ nameKey: key }),
        knownNetwork: (await this.lastSuccess(records, { nameKey: key, network })) !== null,
      }) - this.clock.now().getTime();
    if (wait > 0) throw Refusal.tooFast('failed sign-ins', wait);
  }

  async assessRisk(
    records: Records,
    { nameKey: key, device, network, country }: LoginAttemptRow,
  ): Promise<Risk> {
    const seen = async (match: Match): Promise<boolean> =>
      (await this.lastSuccess(records, { nameKey: key, ...match })) !== null;
    return riskOf({
      new_device: !(await seen({ device })),
      new_network: !(await seen({ network })),
      // Only against a country that is known: the first one is where the user is.
      new_country:
        country !== null && (await seen({ country: Not(IsNull()) })) && !(await seen({ country })),
      recent_failures: (await this.recentFailures(records, { nameKey: key })).length > 0,
    });
  }

  private lastSuccess(records: Records, match: Match): Promise<LoginAttemptRow | null> {
    return records
      .of(LoginAttemptRow)
      .findOne({ ...match, success: true }, { order: { timestamp: 'DESC' } });
  }
}
