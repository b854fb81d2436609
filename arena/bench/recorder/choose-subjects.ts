// Picks subjects by the names on a command line.
import type { Subject } from './subject.ts';

interface Choice {
  set: string;
  subject: Subject;
}

/** A name is a set's, or part of a subject's. No names means all; a name that matches nothing ends the process. */
export function chooseSubjects(sets: Record<string, Subject[]>, names: string[]): Set<Choice> {
  const everything = Object.entries(sets).flatMap(([set, subjects]) => subjects.map((subject) => ({ set, subject })));
  function named(name: string): Choice[] {
    const found = everything.filter(({ set, subject }) => (name in sets ? set === name : subject.name.includes(name)));
    if (found.length > 0) return found;
    console.error(
      `Nothing is named "${name}". There are:\n${everything.map(({ subject }) => subject.name).join('\n')}`,
    );
    return process.exit(2);
  }
  return new Set(names.length > 0 ? names.flatMap(named) : everything);
}
