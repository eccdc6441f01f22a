"""From bytes, or a frame, to rows and back. Nothing here knows what an item is."""

from judgeaudit.formats.files.columns import UNREAD, brief
from judgeaudit.formats.files.document import Document
from judgeaudit.formats.files.rows import Row, Rows, Several, table_of

__all__ = ["UNREAD", "Document", "Row", "Rows", "Several", "brief", "table_of"]
