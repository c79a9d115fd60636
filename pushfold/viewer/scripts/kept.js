// What the player makes is kept in the browser, or failing that, until the page is closed.
// docs/formats.md gives the formats. A change takes a new version, and a way to read the old.

const UNKEPT = "This browser does not let the page save, so your work lasts until you close it.";
const FOREIGN =
  "What was saved is from a later pushfold, or is damaged. It is left as it is, and " +
  "today's work lasts until you close the page.";

export class Kept {
  /** Why it is not being saved, or "". */
  problem = "";

  /** `check` gives saved JSON in today's form, or null if it is not ours. */
  constructor(key, fresh, check) {
    Object.assign(this, { key, fresh, check, inMemory: fresh() });
  }

  /** Afresh each time, since another tab may have played on. */
  read() {
    if (this.problem) return this.inMemory;
    try {
      const text = localStorage.getItem(this.key);
      const saved = text === null ? this.fresh() : this.check(JSON.parse(text));
      if (saved) this.inMemory = saved;
      else this.problem = FOREIGN;
    } catch (error) {
      this.problem = error instanceof SyntaxError ? FOREIGN : UNKEPT;
    }
    return this.inMemory;
  }

  write(value) {
    this.inMemory = value;
    if (this.problem) return;
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      this.problem = UNKEPT;
    }
  }

  forget() {
    this.problem = "";
    this.write(this.fresh());
  }
}
