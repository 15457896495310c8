/** From worst to best. */
export const SECURITY_GRADES = [
  'F',
  'D-',
  'D',
  'D+',
  'C-',
  'C',
  'C+',
  'B-',
  'B',
  'B+',
  'A-',
  'A',
  'A+',
] as const;
export type SecurityGrade = (typeof SECURITY_GRADES)[number];

// The scale of MDN's HTTP Observatory.
const LOWEST_SCORES: Record<SecurityGrade, number> = {
  F: 0,
  'D-': 25,
  D: 30,
  'D+': 40,
  'C-': 45,
  C: 50,
  'C+': 60,
  'B-': 65,
  B: 70,
  'B+': 80,
  'A-': 85,
  A: 90,
  'A+': 100,
};

export function gradeOf(score: number): SecurityGrade {
  return SECURITY_GRADES.findLast((grade) => score >= LOWEST_SCORES[grade]) ?? 'F';
}
