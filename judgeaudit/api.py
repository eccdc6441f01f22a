"""Where each public name lives. Import them from `judgeaudit`."""

from judgeaudit.commands.ablate_prompt import ablate_prompt as ablate_prompt
from judgeaudit.commands.audit.planning import dry_run as dry_run
from judgeaudit.commands.audit.planning import export_batch as export_batch
from judgeaudit.commands.audit.planning import import_batch as import_batch
from judgeaudit.commands.audit.reporting import Audit as Audit
from judgeaudit.commands.audit.reporting import write_report as write_report
from judgeaudit.commands.audit.run import audit as audit
from judgeaudit.commands.audit.run import ceiling as ceiling
from judgeaudit.commands.check_gold import check_gold as check_gold
from judgeaudit.commands.export_gold import export_gold as export_gold
from judgeaudit.commands.label_answers import label_answers as label_answers
from judgeaudit.commands.lint_prompt import lint_prompt as lint_prompt
from judgeaudit.commands.make_probes import make_probes as make_probes
from judgeaudit.commands.review_gold import review_gold as review_gold
from judgeaudit.commands.sql import sql as sql
from judgeaudit.errors import InputError as InputError
from judgeaudit.errors import JudgeError as JudgeError
from judgeaudit.formats.fetch import fetch as fetch
from judgeaudit.probes import family as family
from judgeaudit.records import Item as Item
from judgeaudit.records import Rate as Rate
from judgeaudit.stats.abstention import discrimination as discrimination
from judgeaudit.stats.comparisons import compare_scores as compare_scores
