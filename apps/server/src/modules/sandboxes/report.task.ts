import {
  fileBytes,
  ReadReport,
  readSandboxReport,
  sandboxEvents,
  type SandboxReport,
} from '@parapet/engines';
import {
  startInspections,
  type ByInspection,
  type InspectionPlan,
} from '../../platform/event-store/inspection';
import { stageEvents } from '../../platform/event-store/stage-events';
import { defineTask } from '../../platform/workers/task';

export interface StagedReport {
  report: Omit<SandboxReport, 'contacts'>;
  events: number;
  warnings: string[];
  inspected: ByInspection;
}

interface ReportToStage {
  path: string;
  zone: string;
  folder: string;
  /** Its stream is the analysis's id. */
  plan: InspectionPlan;
}

export const stageSandboxReport = defineTask<ReportToStage, StagedReport, string>(
  'stage-sandbox-report',
  async ({ path, zone, folder, plan }, handOver) => {
    const context = { report: new ReadReport(), zone, now: new Date(plan.ingestedAt) };
    const whole = await readSandboxReport(fileBytes(path), context);
    const inspector = await startInspections(plan);
    const blocks = [sandboxEvents(whole, plan.stream, context.now)];
    const events = await stageEvents(blocks, folder, handOver, { inspector });
    const { contacts: _, ...report } = whole;
    return { report, events, warnings: context.report.warnings(), inspected: inspector.finish() };
  },
);
