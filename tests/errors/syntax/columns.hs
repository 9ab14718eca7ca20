// Columns count characters, and the caret follows tabs.
void columns() {
	/* größer → */ int x = ;
}
