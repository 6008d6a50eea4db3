import cyanotype as cy


@cy.ustruct()
class Item:
    Label: str = cy.uproperty(BlueprintReadWrite=1, EditAnywhere=1)
    Count: int = 1
    Weight: float = 0.5


@cy.ufunction(pure=True)
def Describe(item: Item, turn: int) -> str:
    return f"{turn}: {item}"
