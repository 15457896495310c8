import type { Type } from '@nestjs/common';
import type { Migration } from './database/migration';

/** All that one domain brings to the server. */
export interface ServerModule {
  module: Type;
  entities?: Type[];
  migrations?: Migration[];
}
