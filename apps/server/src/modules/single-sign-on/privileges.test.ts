import { describe, expect, it } from 'vitest';
import { readClaim, showsSecondFactor, stringsOf } from './claims';
import { privilegesOf } from './privileges';

const mappings = [
  ['staff', 'operator', 'viewer', 'confidential'],
  ['bank-readers', 'bank', 'viewer', 'secret'],
  ['bank-analysts', 'bank', 'analyst', 'unclassified'],
  ['bank-admins', 'bank', 'admin', 'unclassified'],
  ['shop-admins', 'shop', 'admin', 'top_secret'],
].map(([group, organisationId, role, clearance]) => ({ group, organisationId, role, clearance }));
const given = (...groups) => privilegesOf(groups, mappings, 'operator');

describe('what groups give', () => {
  it('is nothing for groups that are not mapped, even if only their case differs', () => {
    expect(given('Staff', 'cleaners')).toBeNull();
  });

  it('is the highest role and the highest clearance in the organisation', () => {
    expect(given('bank-readers', 'bank-admins')).toMatchObject({
      role: 'admin',
      clearance: 'secret',
    });
  });

  it("keeps a client's user in the first of two clients, with no clearance from the other", () => {
    expect(given('shop-admins', 'bank-admins')).toEqual({
      organisationId: 'bank',
      role: 'admin',
      organisationRoles: {},
      clearance: 'unclassified',
    });
  });

  it("raises the operator's staff in one client without raising them everywhere", () => {
    expect(given('staff', 'bank-analysts', 'bank-admins')).toEqual({
      organisationId: 'operator',
      role: 'viewer',
      organisationRoles: { bank: 'admin' },
      clearance: 'confidential',
    });
  });
});

describe('claims', () => {
  it('are found by a name with dots in it, or by a path', () => {
    const claims = { 'https://example.com/groups': ['a'], realm_access: { roles: ['b'] } };
    expect(readClaim(claims, 'https://example.com/groups')).toEqual(['a']);
    expect(readClaim(claims, 'realm_access.roles')).toEqual(['b']);
    expect(readClaim(claims, 'constructor.name')).toBeUndefined();
  });

  it('give groups from a list or a bare string', () => {
    expect([stringsOf('a b'), stringsOf(['a', 7, 'b'])]).toEqual([['a b'], ['a', 'b']]);
  });

  it.each([
    [['mfa'], true],
    [['pwd', 'otp'], true],
    [['otp'], false],
    [['pwd', 'pin'], false],
    [undefined, false],
  ])('of the methods %j show a second factor: %s', (amr, expected) => {
    expect(showsSecondFactor(amr)).toBe(expected);
  });
});
