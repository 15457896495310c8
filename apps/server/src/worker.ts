import {
  countSharedPackets,
  hashFirstPacket,
  readSessionStream,
  stageCapture,
  writeSessionPcap,
} from './modules/captures/capture-tasks';
import { stageArchive, surveyArchive } from './modules/imports/archive-tasks';
import { countShared, hashOpening, stageLog } from './modules/imports/log-tasks';
import { extractValues } from './modules/indicators/extract/extract.task';
import { readIntel } from './modules/indicators/intake/read-intel.task';
import { findLiveKeys, stageLive } from './modules/ingest/reading/live-tasks';
import { scanStoredDump } from './modules/memory/analysis/scan-task';
import {
  identifyOutput,
  joinOutputs,
  stageMemoryEvents,
} from './modules/memory/volatility/volatility-tasks';
import { judgeObservations, listSubjects, modelInspection } from './modules/models/model-tasks';
import { ruleInspection } from './modules/rules/detection/inspection';
import { parseRuleTexts, readRuleFile } from './modules/rules/loading/read-rules.task';
import {
  analyseStoredSample,
  readPackedBytes,
  readStrings,
  writeLockedSample,
} from './modules/samples/sample-tasks';
import { stageSandboxReport } from './modules/sandboxes/report.task';
import { suricataInspection } from './modules/suricata/inspection';
import { readSites } from './modules/websites/files/read-sites.task';
import { serveInspections } from './platform/event-store/inspection';
import { replayEvents } from './platform/event-store/replay.task';
import { serveTasks } from './platform/workers/serve-tasks';

serveInspections([modelInspection, ruleInspection, suricataInspection]);
serveTasks([
  countShared,
  countSharedPackets,
  hashFirstPacket,
  readSessionStream,
  stageCapture,
  writeSessionPcap,
  extractValues,
  findLiveKeys,
  stageLive,
  hashOpening,
  identifyOutput,
  joinOutputs,
  scanStoredDump,
  stageMemoryEvents,
  judgeObservations,
  listSubjects,
  parseRuleTexts,
  readIntel,
  readRuleFile,
  readSites,
  replayEvents,
  stageArchive,
  stageLog,
  surveyArchive,
  analyseStoredSample,
  readPackedBytes,
  readStrings,
  writeLockedSample,
  stageSandboxReport,
]);
