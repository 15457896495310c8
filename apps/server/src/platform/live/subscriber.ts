import { SECOND, type Push, type Resource, type SecurityMetrics } from '@parapet/core';
import { asyncScheduler, auditTime, concatMap, Subject, Subscription, throttleTime } from 'rxjs';
import type { WebSocket } from 'ws';
import type { Scope } from '../database/scope';

const GATHER_PUSHES_MS = 20;
const CHANGES_EVERY_MS = 400;
const METRICS_EVERY_MS = SECOND;
/** Past this many in one burst the oldest go; `resources_changed` still tells of them. */
const MAX_GATHERED_PUSHES = 1000;
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

const atMostEvery = (ms: number): ReturnType<typeof throttleTime<void>> =>
  throttleTime<void>(ms, asyncScheduler, { leading: true, trailing: true });

/** One connected client, and the pace at which it is told things. */
export class Subscriber {
  private readonly pushes = new Map<unknown, Push>();
  private readonly resources = new Set<Resource>();
  private readonly pushed = new Subject<void>();
  private readonly changed = new Subject<void>();
  private readonly timers = new Subscription();

  constructor(
    readonly socket: WebSocket,
    public scope: Scope,
    measure: (scope: Scope) => Promise<SecurityMetrics>,
  ) {
    const changes = this.changed.pipe(auditTime(GATHER_PUSHES_MS));
    const metrics = changes.pipe(
      atMostEvery(METRICS_EVERY_MS),
      concatMap(() => measure(this.scope)),
    );
    this.timers.add(
      this.pushed.pipe(auditTime(GATHER_PUSHES_MS)).subscribe(() => this.sendPushes()),
    );
    this.timers.add(
      changes.pipe(atMostEvery(CHANGES_EVERY_MS)).subscribe(() => this.sendChanges()),
    );
    this.timers.add(metrics.subscribe((data) => this.send({ type: 'metrics_updated', data })));
    socket.once('close', () => this.timers.unsubscribe());
    this.changed.next();
  }

  push(push: Push): void {
    const subject = (push.data as { id?: string } | null)?.id;
    const key = subject ? `${push.type} ${subject}` : push;
    this.pushes.delete(key);
    this.pushes.set(key, push);
    if (this.pushes.size > MAX_GATHERED_PUSHES) this.pushes.delete(this.pushes.keys().next().value);
    this.pushed.next();
  }

  noteChange(resources: Resource[]): void {
    for (const resource of resources) this.resources.add(resource);
    this.changed.next();
  }

  send(push: Push): void {
    // A client that has stopped reading is dropped; it catches up when it reconnects.
    if (this.socket.bufferedAmount > MAX_UNSENT_BYTES) this.socket.terminate();
    else this.socket.send(JSON.stringify(push));
  }

  private sendPushes(): void {
    for (const push of this.pushes.values()) this.send(push);
    this.pushes.clear();
  }

  private sendChanges(): void {
    if (this.resources.size === 0) return;
    this.send({ type: 'resources_changed', data: { resources: [...this.resources] } });
    this.resources.clear();
  }
}
