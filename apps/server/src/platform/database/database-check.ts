import { access, constants } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { OrganisationRow } from '../access/organisation.entity';
import { SelfTest } from '../self-test/self-test';
import { Database } from './database';
import { SYSTEM_SCOPE } from './scope';

@Injectable()
export class DatabaseCheck {
  constructor(
    private readonly database: Database,
    selfTest: SelfTest,
  ) {
    selfTest.register('storage: records', () => this.check());
  }

  private async check(): Promise<string> {
    const { options } = this.database.connections.writer;
    const isSqlite = options.type === 'better-sqlite3';
    // SQLite carries on with a file that was deleted under it, and all is lost at the next start.
    if (isSqlite) await access(options.database, constants.W_OK);
    const read = await this.database
      .read(SYSTEM_SCOPE)
      .of(OrganisationRow)
      .count({ operator: true });
    const written = await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(OrganisationRow).update({ operator: true }, { operator: true }),
    );
    if (read !== 1 || written !== 1) throw new Error("The operator's organisation is missing");
    return `${isSqlite ? 'SQLite' : 'PostgreSQL'} reads and writes`;
  }
}
