import { defineExam, readExam } from '../campaigns/exam/define.js';
import { terminalText } from '../reports/terminal.js';
import { termsOf } from '../schemas/exam.js';
import { type JsonOption, notify, print, shellWord } from './output.js';
import { withSite } from './with-site.js';

export default async function examDefine(path: string, options: JsonOption): Promise<void> {
  const file = await readExam(path);
  return withSite(async ({ db }) => {
    const { exam, notes } = await defineExam(db, file);
    for (const note of notes) notify(note);
    print(options, { exam: termsOf(exam), notes }, () =>
      terminalText(
        `Exam ${exam.name} is defined. To admit an institution: proctor token institution NAME --exam ${shellWord(exam.name)}`,
      ),
    );
  });
}
