import { messageOf, type AnalysisStep, type Detail, type Reason } from '@parapet/core';
import type { Notes, SampleFile } from './analyser';
import type { Room } from './limits';

const MAX_ROWS = 500;
const MAX_TEXT_LENGTH = 65_536;
const MAX_LINE_LENGTH = 2000;
const MAX_DETAILS = 100;
const MAX_REASONS_OF_A_KIND = 20;

function cut<Value>(value: Value): Value | string {
  const isLong = typeof value === 'string' && value.length > MAX_LINE_LENGTH;
  return isLong ? `${value.slice(0, MAX_LINE_LENGTH)}…` : value;
}

function bounded({ facts, table, text, ...detail }: Detail): Detail {
  const omitted =
    (detail.omitted ?? 0) +
    Math.max(0, (table?.rows.length ?? 0) - MAX_ROWS) +
    Math.max(0, (text?.length ?? 0) - MAX_TEXT_LENGTH);
  const rows = table?.rows.slice(0, MAX_ROWS).map((row) => row.map(cut)) ?? [];
  return {
    ...detail,
    title: cut(detail.title),
    ...(facts && { facts: facts.slice(0, MAX_ROWS).map((f) => ({ ...f, value: cut(f.value) })) }),
    ...(table && { table: { ...table, rows } }),
    ...(text !== undefined && { text: text.slice(0, MAX_TEXT_LENGTH) }),
    ...(omitted > 0 && { omitted }),
  };
}

/** What the steps find in one file, kept to a size that can be stored and shown. */
export class Notebook {
  readonly details: Detail[] = [];
  readonly reasons: Reason[] = [];
  readonly steps: AnalysisStep[] = [];
  readonly children: SampleFile[] = [];
  readonly texts: string[] = [];

  constructor(
    private readonly room: Room,
    /** Why this file's children are not taken, if it lies too deep. */
    private readonly tooDeep?: string,
  ) {}

  /** A step that throws has failed, and stops no other. */
  async step(name: string, work: (notes: Notes) => void | Promise<void>): Promise<void> {
    const step: AnalysisStep = { name, outcome: 'finished', detail: null };
    const stoppedShort: Notes['stoppedShort'] = (outcome, detail) => {
      if (step.outcome === 'finished') Object.assign(step, { outcome, detail: cut(detail) });
    };
    this.steps.push(step);
    try {
      await work({
        stoppedShort,
        detail: (detail) => {
          if (this.details.length < MAX_DETAILS) this.details.push(bounded(detail));
        },
        reason: (reason) => this.add({ step: name, category: null, techniques: [], ...reason }),
        text: (text) => void this.texts.push(text),
        child: ({ name: childName, bytes }) => {
          const refusal = this.tooDeep ?? this.room.refusal(bytes.length);
          if (refusal) return stoppedShort('partial', refusal);
          this.room.take(bytes.length);
          this.children.push({ name: cut(childName), bytes });
        },
      });
    } catch (error) {
      stoppedShort('failed', messageOf(error));
    }
  }

  private add(reason: Reason): void {
    const message = cut(reason.message);
    const alike = this.reasons.filter((r) => r.id === reason.id && r.severity === reason.severity);
    if (alike.length < MAX_REASONS_OF_A_KIND && !alike.some((r) => r.message === message))
      this.reasons.push({ ...reason, message });
  }
}
