#include "cli/comparator/readings.hpp"

#include <stdexcept>

#include "cli/io/names.hpp"
#include "cli/io/table_reader.hpp"

namespace cli::comparator {
namespace {

void check_reading_count(std::size_t count) {
    if (count > max_readings) popout::refuse("the sweep has more than ", max_readings, " readings");
}

std::vector<NamedReading> read_readings(TableReader table, const Reading& base) {
    const Column name = table.column({"reading"});
    const std::vector<Column> columns = table.columns_except({"reading"});
    std::vector<NamedReading> readings;
    while (table.next()) {
        check_reading_count(readings.size() + 1);
        Reading reading = base;
        for (const Column column : columns) {
            // "none" is a value here, and not a missing one.
            const std::string value(table.text(column));
            if (table.missing(column) && name_key(value) != "none") continue;
            const bool fraction = table.has_decimal_comma(column);
            try {
                reading.apply({table.header()[column.index],
                               fraction ? popout::text(table.number(column)) : value});
            } catch (const std::invalid_argument& error) {
                table.fail(column, error.what());
            }
        }
        readings.push_back({std::string(table.text(name)), reading});
    }
    if (readings.empty()) popout::refuse(table.file(), ": there are no readings");
    return readings;
}

std::vector<NamedReading> crossed(const std::vector<NamedReading>& readings,
                                  const std::string& axis) {
    const std::size_t equals = axis.find('=');
    if (equals == std::string::npos) {
        popout::refuse("--sweep is ", quote(axis), ", but must be like gradient=lens,exact");
    }
    const std::string setting = axis.substr(0, equals);
    const std::vector<std::string> values = split_at(axis.substr(equals + 1), ',');
    check_reading_count(readings.size() * values.size());
    std::vector<NamedReading> all;
    for (const NamedReading& start : readings) {
        for (const std::string& value : values) {
            NamedReading& one = all.emplace_back(start);
            one.reading.apply({setting, value});
            one.name += popout::text(one.name.empty() ? "" : ", ", setting, '=', value);
        }
    }
    return all;
}

}  // namespace

std::vector<NamedReading> list_readings(const Options& options, const Reading& base) {
    std::vector<NamedReading> readings{{"", base}};
    if (!options.readings.empty())
        readings = read_readings({options.readings, {{"reading"}}}, base);
    for (const std::string& axis : options.sweep) readings = crossed(readings, axis);
    return readings;
}

}  // namespace cli::comparator
