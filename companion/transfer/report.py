from companion.table.importing import Report as Report
