import {
  badge,
  code,
  maintenanceBadge,
  maintenanceCoverage,
  text,
  time,
} from '@parapet/api-client';
import { formatSchedule, type MaintenanceWindow } from '@parapet/core';
import type { Details } from '../text/details';

export function maintenanceDetails(window: MaintenanceWindow): Details {
  return {
    title: window.name,
    summary: formatSchedule(window),
    fields: {
      Status: badge(maintenanceBadge(window)),
      Starts: time(window.startsAt),
      Ends: time(window.endsAt),
      'First day': text(window.repeat === 'never' ? null : window.date),
      'Last day': text(window.until),
      Covers: text(maintenanceCoverage(window)),
      ID: code(window.id),
    },
  };
}
