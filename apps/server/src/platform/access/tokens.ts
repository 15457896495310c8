import { Injectable } from '@nestjs/common';
import {
  api,
  DAY,
  MINUTE,
  type CreatedToken,
  type NewToken,
  type Page,
  type PageQuery,
  type Token,
} from '@parapet/core';
import { Audit } from '../audit/audit';
import { Database } from '../database/database';
import { SYSTEM_SCOPE, type Scope } from '../database/scope';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import { hashSecret, newSecret } from './secrets';
import { TokenRow } from './token.entity';

const TOKEN_PREFIX = 'parapet_token_';

@Injectable()
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  list(scope: Scope, query: PageQuery): Promise<Page<Token>> {
    return this.database.read(scope).of(TokenRow).page(api.tokens.list, query);
  }

  create(scope: Scope, { name, role, expiresInDays }: NewToken): Promise<CreatedToken> {
    const token = newSecret(TOKEN_PREFIX);
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(TokenRow).insert({
        name,
        role,
        clearance: scope.clearance,
        secretHash: hashSecret(token),
        createdBy: scope.actor.name,
        createdAt: this.clock.iso(),
        expiresAt: expiresInDays ? this.clock.iso(expiresInDays * DAY) : null,
        lastUsedAt: null,
      });
      await this.audit.record(tx, 'token.create', row, { role });
      this.live.changed(tx, ['tokens']);
      return { ...row, token };
    });
  }

  revoke(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(TokenRow).get(id, 'token');
      await tx.of(TokenRow).delete({ id });
      await this.audit.record(tx, 'token.revoke', row);
      this.live.changed(tx, ['tokens'], row);
      this.live.accessChanged(tx);
    });
  }

  /** The token that a secret stands for; null when it is unknown or has expired. */
  async use(secret: string): Promise<TokenRow | null> {
    const table = this.database.read(SYSTEM_SCOPE).of(TokenRow);
    const row = await table.findOne({ secretHash: hashSecret(secret) });
    if (!row || (row.expiresAt && row.expiresAt <= this.clock.iso())) return null;
    if ((row.lastUsedAt ?? '') < this.clock.iso(-MINUTE)) {
      this.database.writeLater(SYSTEM_SCOPE, (tx) =>
        tx.of(TokenRow).update({ id: row.id }, { lastUsedAt: this.clock.iso() }),
      );
    }
    return row;
  }
}
