import subprocess
import sys

import pytest

import dbscan_tutorial as dt
from dbscan_tutorial.data import real


def test_penguins_keep_their_two_unmeasured_birds():
    penguins = real.penguins()
    assert penguins.species.value_counts().to_dict() == {
        "Adelie": 152,
        "Gentoo": 124,
        "Chinstrap": 68,
    }
    assert penguins.body_mass_g.isna().sum() == 2


def test_airports_have_a_code_and_a_place():
    airports = real.airports().set_index("iata")
    assert airports.index.is_unique and airports.index.str.fullmatch("[A-Z]{3}").all()
    assert airports.notna().all().all()
    assert airports.loc["LHR", ["lat", "lon"]].tolist() == pytest.approx([51.47, -0.46], abs=0.02)
    assert airports.country["WDH"] == "NA"  # Namibia, not a missing value


def test_iris_and_digits_are_labelled():
    assert real.iris().iloc[0].tolist() == [5.1, 3.5, 1.4, 0.2, "setosa"]
    assert real.digits().digit[:10].tolist() == list(range(10))


@pytest.mark.parametrize("load", [real.penguins, real.airports, real.iris, real.digits])
def test_real_data_survives_a_file(load, tmp_path):
    table = load()
    table.to_csv(tmp_path / "real.csv", index=False)
    assert dt.read_points(tmp_path / "real.csv").equals(table.select_dtypes("number"))


def test_iris_is_fishers_copy():
    assert real.iris().iloc[[34, 37], :4].to_numpy().tolist() == [
        [4.9, 3.1, 1.5, 0.2],
        [4.9, 3.6, 1.4, 0.1],
    ]


def test_datasets_offers_them_without_loading_their_packages():
    script = """
import sys, dbscan_tutorial as dt
dt.datasets.letters(), dt.datasets.penguins, dt.datasets.iris, dt.datasets.digits
assert not {"pandas", "sklearn", "scipy", "airportsdata"} & set(sys.modules)
assert "lat" in dt.datasets.airports() and "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
