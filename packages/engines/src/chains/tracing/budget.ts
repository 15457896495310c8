export class BudgetSpent extends Error {}

/** Counts the requests of a trace, and refuses any past its limit or after `timeUp`. */
export class RequestBudget {
  used = 0;

  constructor(
    private readonly limit: number,
    private readonly timeUp?: AbortSignal,
  ) {}

  get left(): number {
    return this.limit - this.used;
  }

  spend(): void {
    if (this.left <= 0) throw new BudgetSpent('The requests ran out before all was followed');
    if (this.timeUp?.aborted) throw new BudgetSpent('The time ran out before all was followed');
    this.used += 1;
  }
}
