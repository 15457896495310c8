import { Injectable } from '@nestjs/common';
import { runCheck, SECOND, type SelfTest as SelfTestResult } from '@parapet/core';

const CHECK_TIME_LIMIT = 10 * SECOND;

function withinLimit(check: Promise<string>): Promise<string> {
  return new Promise((resolve, reject) => {
    const late = new Error(`No answer within ${CHECK_TIME_LIMIT / SECOND} seconds`);
    const timer = setTimeout(() => reject(late), CHECK_TIME_LIMIT);
    check.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** What the server can check about itself. Any viewer sees the results, so they name no data. */
@Injectable()
export class SelfTest {
  private readonly checks = new Map<string, () => Promise<string>>();

  /** A check changes nothing, returns a sentence about what it saw, and fails by throwing. */
  register(name: string, check: () => Promise<string>): void {
    this.checks.set(name, check);
  }

  async run(): Promise<SelfTestResult> {
    const checks = await Promise.all(
      [...this.checks].map(([name, check]) => runCheck(name, () => withinLimit(check()))),
    );
    checks.sort((a, b) => a.name.localeCompare(b.name));
    return { ok: checks.every((check) => check.ok), checks };
  }
}
