export type Claims = Record<string, unknown>;

// The values of RFC 8176, by the kind of factor that each stands for.
const FACTORS = [
  ['pwd', 'pin', 'kba'],
  ['otp', 'hwk', 'swk', 'sms', 'tel', 'sc'],
  ['fpt', 'face', 'iris', 'retina', 'vbm'],
];

/** By its whole name, which may be a URL, or else as a path such as `realm_access.roles`. */
export function readClaim(claims: Claims, name: string): unknown {
  const step = (value: unknown, key: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, key)
      ? (value as Claims)[key]
      : undefined;
  return step(claims, name) ?? name.split('.').reduce(step, claims) ?? undefined;
}

/** Some providers send a list of one as a bare string. */
export function stringsOf(claim: unknown): string[] {
  return [claim].flat().filter((item) => typeof item === 'string');
}

export function showsSecondFactor(amr: unknown): boolean {
  const methods = stringsOf(amr);
  const kinds = FACTORS.filter((kind) => kind.some((method) => methods.includes(method)));
  return methods.includes('mfa') || kinds.length > 1;
}
