package data

// SetFlag records a fact about the database, and reports whether it is new.
func (tx *Tx) SetFlag(name string) (bool, error) {
	result := tx.orm.Exec("INSERT OR IGNORE INTO flags (name) VALUES (?)", name)
	return result.RowsAffected == 1, result.Error
}

// HasFlag reports whether SetFlag has recorded the fact.
func (tx *Tx) HasFlag(name string) (bool, error) {
	var set bool
	err := tx.orm.Raw("SELECT EXISTS (SELECT 1 FROM flags WHERE name = ?)", name).Scan(&set).Error
	return set, err
}
