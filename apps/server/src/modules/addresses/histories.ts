import { Injectable } from '@nestjs/common';
import type { Explorer } from '@parapet/core';

@Injectable()
export class Histories {
  explorers(): Promise<Explorer[]> {
    return Promise.resolve([]);
  }

  wake(): void {}
}
