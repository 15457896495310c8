import { Injectable } from '@nestjs/common';
import { coveringValues, KnownGood, type TypedValue } from '@parapet/engines';
import builtIn from '../../../../../../content/known-good.json';
import { Database } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { MarkRow, WarningListRow, WarningValuesRow } from '../indicator.entity';
import type { Ruling } from '../store/assessment';

interface OwnRulings {
  marks: Map<string, MarkRow>;
  allowsAny: boolean;
  lists: KnownGood;
}

const VERBS = {
  'false-positive': 'marked it as a false positive',
  allowed: 'allowed',
  alert: 'chose to alert on it',
};

function rulingOf({ kind, ioc, markedBy, note }: MarkRow): Ruling {
  const reason = `${markedBy} ${VERBS[kind]}${kind === 'allowed' ? ` ${ioc}` : ''}${note && `: ${note}`}`;
  return { status: kind === 'alert' ? 'active' : kind, reason };
}

function onList(name: string | undefined): Ruling | undefined {
  return name === undefined
    ? undefined
    : { status: 'known-good', reason: `It is on the warning list "${name}"` };
}

/** Every mark and warning list of the install, as they stood at one time. */
export class RuleBook {
  private readonly shared = new KnownGood();
  private readonly byOrganisation = new Map<string, OwnRulings>();

  constructor(marks: MarkRow[], lists: (WarningListRow & WarningValuesRow)[]) {
    for (const [name, values] of Object.entries(builtIn))
      this.shared.add(name, {
        exact: values.flatMap((value) => [value, `www.${value}`]),
        covering: [],
      });
    for (const { organisationId, name, content } of lists)
      (organisationId ? this.own(organisationId).lists : this.shared).add(name, content);
    for (const mark of marks) {
      const own = this.own(mark.organisationId);
      own.marks.set(mark.ioc, mark);
      own.allowsAny ||= mark.kind === 'allowed';
    }
  }

  /** The organisations that have a ruling of their own on the value. */
  dissenters(value: TypedValue): string[] {
    return [...this.byOrganisation.keys()].filter((id) => this.ownRuling(id, value));
  }

  /** For an organisation, or with null, for the install. */
  on(organisationId: string | null, value: TypedValue): Ruling | undefined {
    return (
      (organisationId ? this.ownRuling(organisationId, value) : undefined) ??
      onList(this.shared.listOf(value))
    );
  }

  private ownRuling(organisationId: string, value: TypedValue): Ruling | undefined {
    const own = this.byOrganisation.get(organisationId);
    if (!own) return undefined;
    const wider = own.allowsAny ? coveringValues(value.value).map((one) => own.marks.get(one)) : [];
    const mark = own.marks.get(value.value) ?? wider.find((one) => one?.kind === 'allowed');
    return mark ? rulingOf(mark) : onList(own.lists.listOf(value));
  }

  private own(organisationId: string): OwnRulings {
    const own = this.byOrganisation.get(organisationId) ?? {
      marks: new Map(),
      allowsAny: false,
      lists: new KnownGood(),
    };
    this.byOrganisation.set(organisationId, own);
    return own;
  }
}

@Injectable()
export class Rulings {
  private reading: Promise<RuleBook> | null = null;

  constructor(private readonly database: Database) {}

  book(): Promise<RuleBook> {
    return (this.reading ??= this.read().catch((error: unknown) => {
      this.forget();
      throw error;
    }));
  }

  /** After a mark or a warning list has changed. */
  forget(): void {
    this.reading = null;
  }

  private async read(): Promise<RuleBook> {
    const records = this.database.read(SYSTEM_SCOPE);
    const lists = [];
    for (const list of await records.of(WarningListRow).find()) {
      const values = await records.of(WarningValuesRow).findOne({ id: list.id });
      if (values) lists.push({ ...list, ...values });
    }
    return new RuleBook(await records.of(MarkRow).find(), lists);
  }
}
