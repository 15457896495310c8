import type { AlertCategory } from '@parapet/core';
import content from '../../../../../content/recommendations.json';

const BY_CATEGORY: Partial<Record<AlertCategory, string[]>> = content;

export function recommendationsFor(category: AlertCategory): string[] {
  return BY_CATEGORY[category] ?? content.default;
}
